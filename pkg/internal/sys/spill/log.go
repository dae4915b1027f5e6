package spill

import "encoding/binary"

const (
	logMemory  = 4 << 20
	logWindow  = 4 << 10
	sizeLength = 4
)

// A Log is a list of entries that only grows. The zero value is empty.
type Log struct {
	file    *file
	written int64  // bytes in the file
	tail    []byte // the entries after them

	window   []byte // what was last read from the file
	windowAt int64
}

// End returns the position that the next entry will have.
func (l *Log) End() int64 { return l.written + int64(len(l.tail)) }

// Append adds a copy of entry.
func (l *Log) Append(entry []byte) (err error) {
	l.tail = append(binary.LittleEndian.AppendUint32(l.tail, uint32(len(entry))), entry...)
	if len(l.tail) < logMemory {
		return nil
	}
	if l.file == nil {
		if l.file, err = newFile(); err != nil {
			return err
		}
	}
	_, err = l.file.Write(l.tail)
	l.written, l.tail = l.End(), l.tail[:0]
	return tempFileError(err)
}

// At returns the entry at a position, and the position of the next one. The
// entry is valid until the next call of any method.
func (l *Log) At(position int64) (entry []byte, next int64, err error) {
	head, err := l.read(position, sizeLength)
	if err != nil {
		return nil, 0, err
	}
	size := int64(binary.LittleEndian.Uint32(head))
	entry, err = l.read(position+sizeLength, size)
	return entry, position + sizeLength + size, err
}

func (l *Log) read(at, size int64) ([]byte, error) {
	if at >= l.written {
		return l.tail[at-l.written:][:size], nil
	}
	if at < l.windowAt || at+size > l.windowAt+int64(len(l.window)) {
		length := min(max(size, logWindow), l.written-at)
		l.window, l.windowAt = append(l.window[:0], make([]byte, length)...), at
		if _, err := l.file.ReadAt(l.window, at); err != nil {
			l.window = nil
			return nil, tempFileError(err)
		}
	}
	return l.window[at-l.windowAt:][:size], nil
}

// Close empties the log, which may then be used again.
func (l *Log) Close() {
	l.file.discard()
	*l = Log{}
}
