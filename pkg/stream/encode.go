package stream

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"time"
)

// appendReplaced appends the line that [Line.Replace] returns.
func (l Line) appendReplaced(out []byte, result Record, drop []string) (_ []byte, err error) {
	out = append(append(append(out, `{"type":"`...), result.RecordType()...), '"')
	taken := append(append(make([]string, 0, 32), "type"), drop...)
	if known, record := layoutOf(result); known != nil {
		out, taken, err = known.appendMembers(out, taken, record)
	} else {
		out, taken, err = appendCustomRecord(out, taken, result)
	}
	if err != nil {
		return nil, fmt.Errorf("encode a %s: %w", result.RecordType(), err)
	}
	if l.Type == TypePage && result.RecordType() != TypePage {
		taken = append(taken, "text", "original_base64")
	}
	if l.Plain == "" {
		out = appendExcept(out, l.Raw, taken)
	}
	return append(out, '}'), nil
}

// appendExcept adds the fields of object to one that is open, but for those named.
func appendExcept(out, object []byte, names []string) []byte {
	var shapes uint64
	for _, name := range names {
		shapes |= 1 << nameHash(name)
	}
	for f := range fields(object) {
		if name := f.name(); shapes&(1<<nameHash(name)) == 0 || !isAmong(names, name) {
			out = f.appendTo(out)
		}
	}
	return out
}

func isAmong(names []string, name []byte) bool {
	return slices.ContainsFunc(names, func(other string) bool { return other == string(name) })
}

// appendMembers adds a record's members to an open object, and their names to names.
func (l *layout) appendMembers(out []byte, names []string, record reflect.Value) (_ []byte, _ []string, err error) {
	for i := range l.members {
		m := &l.members[i]
		value := m.of(record)
		if m.optional && isEmpty(value) {
			continue
		}
		if out, err = m.appendValue(append(out, m.opening...), value); err != nil {
			return nil, nil, err
		}
		names = append(names, m.name)
	}
	return out, names, nil
}

func appendCustomRecord(out []byte, names []string, record Record) ([]byte, []string, error) {
	object, err := appendJSON(nil, record)
	for f := range fields(object) {
		out, names = f.appendTo(out), append(names, string(f.name()))
	}
	return out, names, err
}

func isEmpty(value reflect.Value) bool {
	switch value.Kind() {
	case reflect.String, reflect.Slice, reflect.Map:
		return value.Len() == 0
	case reflect.Struct:
		at, isTime := reflect.TypeAssert[time.Time](value)
		return isTime && at.IsZero()
	default:
		return value.IsZero()
	}
}

func (m *member) appendValue(out []byte, value reflect.Value) ([]byte, error) {
	switch {
	case m.kind == stringKind:
		return appendQuoted(out, value.String()), nil
	case m.kind == intKind:
		return strconv.AppendInt(out, value.Int(), 10), nil
	case m.kind == bytesKind && value.Len() > 0:
		return append(base64.StdEncoding.AppendEncode(append(out, '"'), value.Bytes()), '"'), nil
	}
	return appendJSON(out, value.Interface())
}

func appendJSON(out []byte, value any) ([]byte, error) {
	buffer := bytes.NewBuffer(out)
	encoder := json.NewEncoder(buffer)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSuffix(buffer.Bytes(), []byte("\n")), err
}
