package agentsetup

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/citekit/citekit/pkg/internal/sys/textfile"
)

const space = " \t\r\n"

// jsonPath is an object or a list within a JSON file, to which an entry is added.
type jsonPath struct {
	keys   []string
	isList bool
}

// find returns the place's value. Where that is absent, it returns the deepest
// object on the way there, and the keys that are missing below it.
func (p jsonPath) find(text string) (value gjson.Result, missing []string, problem *textfile.Problem) {
	if isBlank(text) {
		return gjson.Result{}, p.keys, nil
	}
	object, problems := textfile.JSONObject([]byte(text))
	if len(problems) > 0 {
		return value, nil, &problems[0]
	}
	value = object.Result
	for i, key := range p.keys {
		member := memberOf(value, key)
		if !member.Exists() {
			return value, p.keys[i:], nil
		}
		fits, kind := member.IsObject(), "an object, in braces"
		if p.isList && i == len(p.keys)-1 {
			fits, kind = member.IsArray(), "a list, in brackets"
		}
		if !fits {
			return value, nil, &textfile.Problem{Line: object.Line(member), Message: key + " must be " + kind}
		}
		value = member
	}
	return value, nil, nil
}

// memberOf returns a member that knows its offset in the file.
func memberOf(object gjson.Result, key string) gjson.Result {
	for name, member := range object.ForEach {
		if name.Str == key {
			return member
		}
	}
	return gjson.Result{}
}

// contents returns the place's value, or an empty one.
func (p jsonPath) contents(text string) (gjson.Result, *textfile.Problem) {
	value, missing, problem := p.find(text)
	if problem != nil || len(missing) > 0 {
		return gjson.Result{}, problem
	}
	return value, nil
}

// add returns text, in which find sees no problem, with one more entry in the
// place: a list's value, or an object's "key": value.
func (p jsonPath) add(text, entry string) string {
	if isBlank(text) {
		text += "{}\n"
	}
	container, missing, _ := p.find(text)
	for i, key := range slices.Backward(missing) {
		format := "%q: {%s}"
		if p.isList && i == len(missing)-1 {
			format = "%q: [%s]"
		}
		entry = fmt.Sprintf(format, key, entry)
	}
	return insertLast(text, container, entry)
}

var firstIndent = regexp.MustCompile(`\n([ \t]+)"`)

// insertLast puts an entry at the end of a container, laid out as the file is.
func insertLast(text string, container gjson.Result, entry string) string {
	raw := strings.TrimRight(container.Raw, space)
	closer := container.Index + len(raw) - 1
	at := len(strings.TrimRight(text[:closer], space))
	isEmpty := at == container.Index+1
	if !isEmpty && !strings.Contains(raw, "\n") {
		return text[:at] + ", " + entry + text[at:]
	}
	step := "  "
	if match := firstIndent.FindStringSubmatch(text); match != nil {
		step = match[1]
	}
	line := text[strings.LastIndexByte(text[:container.Index], '\n')+1:]
	margin := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	var laid bytes.Buffer
	_ = json.Indent(&laid, []byte(raw[:1]+entry+raw[len(raw)-1:]), margin, step) // our own entries are valid
	added := laid.String()[1 : laid.Len()-1]
	if strings.Contains(text[at:closer], "\n") {
		added = strings.TrimRight(added, space)
	}
	if !isEmpty {
		added = "," + added
	}
	return text[:at] + withEndingsOf(text, added) + text[at:]
}
