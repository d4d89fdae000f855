package files

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"
)

// Replace atomically puts changed in place of the file at path, which was read as original.
func Replace(path string, original, changed File) error {
	// Renaming over a symbolic link would replace the link.
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	info, err := os.Stat(target)
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return errors.New("not a regular file, so left alone")
	case info.Mode().Perm()&0o200 == 0:
		return errors.New("read-only, so left alone")
	}
	// A rename needs no right to write the file itself, so ask for that right too.
	file, err := os.OpenFile(target, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	current, err := new(Reader).Read(file, nil)
	if err = errors.Join(err, file.Close()); err != nil {
		return err
	}
	if current.Bytes != original.Bytes {
		return errors.New("changed while it was being checked, so left alone")
	}
	if err := atomic.WriteFile(target, strings.NewReader(changed.Bytes)); err != nil {
		return err
	}
	keepOwner(target, info)
	return nil
}
