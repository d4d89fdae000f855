//go:build unix

package files

import (
	"os"
	"syscall"
)

// keepOwner gives a replaced file back to its owner, as far as this user may.
func keepOwner(path string, original os.FileInfo) {
	if stat, ok := original.Sys().(*syscall.Stat_t); ok && (int(stat.Uid) != os.Geteuid() || int(stat.Gid) != os.Getegid()) {
		_ = os.Chown(path, int(stat.Uid), int(stat.Gid))
	}
}
