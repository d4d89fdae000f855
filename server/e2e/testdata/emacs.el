;;; -*- lexical-binding: t -*-
(require 'eglot)
(setq eglot-sync-connect t create-lockfiles nil make-backup-files nil)

(defun wait (what condition)
  (let ((deadline (+ (float-time) 60)))
    (while (not (funcall condition))
      (when (> (float-time) deadline) (error "Timed out: %s" what))
      (accept-process-output nil 0.02))))

(defun act (start end title)
  (eglot-execute (eglot-current-server)
                 (seq-find (lambda (action) (string-prefix-p title (plist-get action :title)))
                           (eglot-code-actions start end)))
  (eglot--signal-textDocument/didChange))

(find-file "a.txt")
;; Batch mode has no command loop to run what the snippet's hook has scheduled.
(run-hooks 'post-command-hook)
(wait "the server" #'eglot-current-server)
(flymake-start)
(wait "diagnostics" #'flymake-diagnostics)

(let ((finding (car (flymake-diagnostics))))
  (act (flymake-diagnostic-beg finding) (flymake-diagnostic-end finding) "Encode % as %25"))
(goto-char (point-min))
(act (point) (line-end-position) "URL-encode (component)")

(search-forward "q=")
(let (hover)
  (eglot-hover-eldoc-function (lambda (text &rest _) (setq hover text)))
  (wait "the hover" (lambda () hover))
  (unless (and (string-search "arabic letter feh" hover) (not (string-search "```" hover)))
    (error "Wrong hover: %s" hover)))

(save-buffer)
(eglot-shutdown (eglot-current-server))
