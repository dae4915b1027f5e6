package testrun

import (
	"strings"
	"testing"
)

func FuzzReport(f *testing.F) {
	f.Add(`<testsuites><testsuite failures="1" errors="0"><testcase><skipped/></testcase><testcase status="run"/></testsuite></testsuites>`)
	f.Add(`<testsuite failures="9223372036854775807"/>`)
	f.Add(`<testsuite failures="-1" errors="1"/>`)
	f.Fuzz(func(t *testing.T, report string) {
		got, err := parseReport(strings.NewReader(report))
		if err != nil {
			return
		}
		if got.passed > strings.Count(report, "testcase") {
			t.Errorf("%+v has more passes than test cases", got)
		}
		// Nothing else in a report can cancel a failure.
		joined, err := parseReport(strings.NewReader(`<testcase><failure/></testcase>` + report))
		if err != nil || joined.failed < 1 || joined.passed != got.passed {
			t.Errorf("%+v with one more failure gives %+v, %v", got, joined, err)
		}
	})
}
