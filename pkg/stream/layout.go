package stream

import (
	"encoding/json"
	"math/bits"
	"reflect"
	"strings"
	"sync"
)

// A layout lists the members of one of this package's records, as their tags
// declare them. With it, the common kinds of value go round encoding/json, which
// takes several times as long (FuzzDecode and FuzzEncode hold the two equal).
type layout struct {
	members    []member
	byNameHash [64]uint64 // a bit for each member, of which a record has under 64
}

type member struct {
	name     string
	opening  string // as in `,"url":`
	index    []int
	kind     kind
	optional bool
}

type kind int

const (
	otherKind kind = iota
	stringKind
	intKind
	stringsKind
	bytesKind
)

var layouts = sync.OnceValue(func() map[reflect.Type]*layout {
	all := map[reflect.Type]*layout{}
	for _, record := range Records() {
		all[reflect.TypeOf(record)] = newLayout(reflect.TypeOf(record))
	}
	return all
})

// layoutOf returns nil for a record that another package declares.
func layoutOf(record Record) (*layout, reflect.Value) {
	value := reflect.Indirect(reflect.ValueOf(record))
	if !value.IsValid() {
		return nil, value
	}
	return layouts()[value.Type()], value
}

func newLayout(record reflect.Type) *layout {
	l := &layout{}
	for _, f := range reflect.VisibleFields(record) {
		if name, options, _ := strings.Cut(f.Tag.Get("json"), ","); !f.Anonymous {
			l.byNameHash[nameHash(name)] |= 1 << len(l.members)
			l.members = append(l.members, member{name, `,"` + name + `":`, f.Index, kindOf(f.Type), options != ""})
		}
	}
	return l
}

// find is quicker than a map, since few names are of the same shape.
func (l *layout) find(name []byte) *member {
	for candidates := l.byNameHash[nameHash(name)]; candidates != 0; candidates &= candidates - 1 {
		if m := &l.members[bits.TrailingZeros64(candidates)]; m.name == string(name) {
			return m
		}
	}
	return nil
}

// nameHash hashes a name to a number below 64.
func nameHash[T string | []byte](name T) int {
	if len(name) == 0 {
		return 0
	}
	return (len(name)*5 + int(name[0])) % 64
}

func kindOf(t reflect.Type) kind {
	switch {
	case t.Implements(reflect.TypeFor[json.Marshaler]()):
		return otherKind
	case t.Kind() == reflect.String:
		return stringKind
	case t.Kind() == reflect.Int:
		return intKind
	case t == reflect.TypeFor[[]string]():
		return stringsKind
	case t == reflect.TypeFor[[]byte]():
		return bytesKind
	}
	return otherKind
}

func (m *member) of(record reflect.Value) reflect.Value {
	for _, i := range m.index {
		record = record.Field(i)
	}
	return record
}
