package filter

import (
	"github.com/tidwall/gjson"

	"github.com/citekit/citekit/pkg/stream"
)

// bodyStripper passes a stream on without the text of its pages and reports.
type bodyStripper struct{ passThrough }

func (b bodyStripper) take(line stream.Line) error { return b.passThrough.take(withoutBodies(line)) }

// withoutBodies keeps every other field as it is spelt.
func withoutBodies(line stream.Line) stream.Line {
	if line.Type != stream.TypePage && line.Type != stream.TypeReport {
		return line
	}
	object := []byte("{")
	for key, value := range gjson.ParseBytes(line.Raw).ForEach {
		if key.Str == "text" || key.Str == "original_base64" {
			continue
		}
		if len(object) > 1 {
			object = append(object, ',')
		}
		object = append(object, key.Raw+":"+value.Raw...)
	}
	object = append(object, '}')
	line.Raw = object
	return line
}
