package testrun

import (
	"strings"
	"testing"
)

func TestParseReport(t *testing.T) {
	for report, want := range map[string]testCounts{
		``:                                      {},
		`<testsuite tests="9"/>`:                {},
		`<testsuite errors="2"/>`:               {failed: 2},
		`<testsuite failures="-2" errors="2"/>`: {failed: 2},
		`<testsuite><error/></testsuite>`:       {failed: 1},
		`<testsuites><testsuite><testsuite><testcase/></testsuite><testcase/></testsuite></testsuites>`: {passed: 2},
		`<testsuite failures="1"><testcase><failure/><error/></testcase><testcase/></testsuite>`:        {passed: 1, failed: 1},
		`<testsuite><testcase><skipped/></testcase><testcase status="notrun"/></testsuite>`:             {skipped: 2},
		`<testsuite><testcase><system-out><![CDATA[<failure/>]]></system-out></testcase></testsuite>`:   {passed: 1},
		`<testsuite><testcase/></testsuite><testsuite><testcase><error/></testcase></testsuite>`:        {passed: 1, failed: 1},
		"<?xml version='1.0' encoding='ISO-8859-1'?><testsuite><testcase name='\xe9'/></testsuite>":     {passed: 1},
	} {
		if got, err := parseReport(strings.NewReader(report)); got != want || err != nil {
			t.Errorf("%s: got %+v, %v; want %+v", report, got, err, want)
		}
	}
}

func TestTornReportCountsNothing(t *testing.T) {
	if got, err := parseReport(strings.NewReader(`<testsuite><testcase/>`)); err == nil || got != (testCounts{}) {
		t.Errorf("got %+v, %v; want an error", got, err)
	}
}
