package fleet

import "syscall"

// ownGroup keeps a console's interrupt from a child, which is to finish its work.
func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}
