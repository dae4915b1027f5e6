package indexcache

import (
	"bytes"
	"testing"

	"github.com/citekit/citekit/pkg/internal/search/crcfile"
	"github.com/citekit/citekit/pkg/internal/search/index"
)

// FuzzList gives the content sound checksums, or it would never get past them.
func FuzzList(f *testing.F) {
	seed := formatList("", []Page{{ID: "E-01", File: "a"}, {URL: "b"}}, contents{[]listedSegment{{"s", []int{1, index.Dropped}}}, []int{0}, []int{1}})
	f.Add(seed[16:]) // less the header and the checksum of its one page
	f.Fuzz(func(t *testing.T, content []byte) {
		file := crcfile.Format(listLabel(""), content)
		list, err := openList("", bytes.NewReader(file), int64(len(file)))
		if err != nil {
			return
		}
		_, _ = list.at(0)
		listed, err := list.contents()
		for _, segment := range listed.segments {
			for _, n := range segment.numbers {
				if err == nil && (n < index.Dropped || n >= list.count) {
					t.Fatalf("page %d of %d", n, list.count)
				}
			}
		}
	})
}
