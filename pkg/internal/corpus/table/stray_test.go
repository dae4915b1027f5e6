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

func TestUnreadLines(t *testing.T) {
	const row = "| U-1 | How? | | CLOSED | E-01 |\n"
	for below, want := range map[string][]int{
		"U-2 | Why? | | OPEN | |\n":                                 {4},
		"Why? | | open\n":                                           {4},
		"U-2 Why?\n":                                                {4},
		"｜ U-2 ｜ Why? ｜ ｜ OPEN ｜\n":                                 {4},
		"\nU-2\tWhy?\t\tOPEN\n":                                     {5},
		"\n- U–2 | Why? | | OPEN\n":                                 {5},
		"\n> | U-2 | Why? | | OPEN | |\n":                           {5},
		"\n# Later\n| U-2 | Why? | | OPEN | |\n":                    {6},
		"\n```\n| U-2 | Why? | | OPEN | |\n":                        {6},
		"\n<!--\n| U-2 | Why? | | OPEN | |\n":                       {6},
		"\n" + Discovery.Header() + "| U-2 | Why? | | OPEN | |\n":   {7},
		"| U-2 | Why? | | OPEN | || U-3 | Who? | | CLOSED | E-01 |": {4},
		"U-1 was OPEN until May.\n":                                 nil,
		"\nUse a | b | c in the shell.\n":                           nil,
		"\n```\nU-2 | Why? | | OPEN | |\n```\n":                     nil,
		"\n<!-- | U-2 | Why? | | OPEN | | -->\n":                    nil,
		"\n| ID | Owner |\n|---|---|\n| U-1 | Zoë |\n":              nil,
	} {
		if got := Parse(Discovery, Discovery.Header()+row+below).UnreadLines(); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", below, got, want)
		}
	}
}
