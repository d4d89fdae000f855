<?php
ob_start(null, 1 << 16);
while (($line = fgets(STDIN)) !== false) echo rawurlencode(rtrim($line, "\n")), "\n";
