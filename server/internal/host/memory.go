package host

// Remembered returns what work gave for a key in this version of the file, and calls it the first time.
// As with a context, the key's type should be the caller's own. work may read the file.
func Remembered[T any](f *File, key any, work func() T) T {
	answer, isKnown := f.memory.Load(key)
	if !isKnown {
		answer, _ = f.memory.LoadOrStore(key, work())
	}
	return answer.(T)
}
