package table

import (
	"slices"
	"testing"
)

func TestStrayLinesAreOutsideCodeAndComments(t *testing.T) {
	for below, want := range map[string][]int{
		"| a |\n":                         {4},
		"```\n| a |\n```\n| b |\n":        {7},
		"````\n```\n| a |\n````\n| b |\n": {8},
		"```inline``` code\n| a |\n":      {5},
		"<!--\n```\n| a |\n-->\n| b |\n":  {8},
	} {
		if got := Parse(Map, Map.Header()+"\n"+below).StrayLines(); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", below, got, want)
		}
	}
}
