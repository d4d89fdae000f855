<?php
[, $direction, $file, $repeats] = $argv;
$values = json_decode(file_get_contents($file));

while (fgets(STDIN) !== false) {
    $start = hrtime(true);
    for ($i = 0; $i < $repeats; $i++) {
        if ($direction === 'encode') {
            foreach ($values as $value) $sink = rawurlencode($value);
        } else {
            foreach ($values as $value) $sink = rawurldecode($value);
        }
    }
    echo hrtime(true) - $start, "\n";
}
