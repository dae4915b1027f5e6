package lexical

import (
	"strings"
	"testing"

	"github.com/citekit/citekit/pkg/stream"
)

func TestFailsOnlyOnPositiveGrounds(t *testing.T) {
	for _, c := range []struct{ source, sound, wrong, says string }{
		{"The bonds are rated AA- with a stable outlook.", "The bonds are rated AA−.", "The bonds are rated AA+.", "AA-, not AA+"},
		{"The bonds are rated AA- today.", `It wrote "bonds are rated AA- today".`, `It wrote "bonds are rated AA+ today".`, "does not have the words"},
		{"Lead reached 12 µg/L in August.", "Lead reached 0.012 mg/L in August.", "Lead reached 12 mg/L in August.", "12 µg, not 12 mg"},
		{"Mortality was 4·7% in the flock.", "Mortality was 4.7% in the flock.", "Mortality was 7% in the flock.", "4·7%, not 7%"},
		{"The air held 3.1×10^4 spores.", "The air held 31,000 spores.", "The air held 3,100 spores.", "3.1×10^4, not 3,100"},
		{"The error rate is 2 x 10⁻³ in tests.", "The error rate is 2e-3 in tests.", "The error rate is 0.02 in tests.", "2 x 10⁻³, not 0.02"},
		{"The trip is 10–60% faster.", "The trip is up to 60% faster.", "The trip is at least 60% faster.", "10–60%, not at least 60%"},
		{"Buy it no more than 21 days later.", "Buy it within 21 days.", "Buy it no less than 21 days later.", "no more than 21 days, not no less"},
		{"Riders must be over 18 to board.", "Riders under 18 cannot board.", "Riders must be under 18 to board.", "over 18, not under 18"},
		{"The weight limit is 12 tonnes.", "The weight limit is 12t.", "The weight limit is 44t.", "12 tonnes, not 44t"},
		{"The house has 260 square feet.", "The house has 24 square metres.", "The house has 260 square metres.", "260 square feet, not"},
		{"The toll is $10 a month.", "The toll is $120 a year.", "The toll is $10 a year.", "10 a month, not 10 a year"},
		{"The fare is €88 in summer.", "The fare is $95 in summer.", "The fare is $88 in summer.", "€88, not $88"},
		{"It has carried 200 million passengers.", "It has carried 200m passengers.", "It has carried 300M passengers.", "200 million, not 300M"},
		{"The ferry ran from 2004 to 2017.", "The ferry ran for 13 years.", "The ferry ran from 2004 to 2019.", "2017, not 2019"},
		{"The engine gives a 1.7x speedup.", "The engine gives a 70% speedup.", "The engine gives a 3.5x speedup.", "1.7, not 3.5"},
		{"wait_time (integer)\n\nIt can be 30 seconds or more. The default is five minutes.", "wait_time can be 30 seconds.", "wait_time defaults to 30 seconds.", "five minutes, not 30 seconds"},
		{"spare_slots (integer)\n\nThe default value is three slots.", "spare_slots defaults to 3.", "spare_slots defaults to five.", "three, not five"},
		{"Seats are booked by Database administrators.", "Seats are booked by DBAs.", "Seats are not booked by administrators.", "denies"},
	} {
		if j := judge(c.sound, c.source); j.Outcome == stream.Ungrounded {
			t.Errorf("%s fails: %s", c.sound, j.Message)
		}
		if j := judge(c.wrong, c.source); j.Outcome != stream.Ungrounded || !strings.Contains(j.Message, c.says) {
			t.Errorf("%s is %s: %s", c.wrong, j.Outcome, j.Message)
		}
	}
}

func TestStrictGroundsOnlyWhatIsStated(t *testing.T) {
	const claim = "SoftBank acquired 12 towers."
	for want, sources := range map[bool][]string{
		true: {
			"SoftBank acquired 12 towers.", "It rained. **SoftBank** acquired twelve towers[2] in May.", "- However, SoftBank acquired 12 towers, which were empty.",
			"Rents fell; SoftBank acquired 12 towers and did not sell them.", "# Deals\n\nRents fell, and SoftBank\nacquired 12 towers.",
		},
		false: {
			"12 towers acquired SoftBank.", "It is a myth that SoftBank acquired 12 towers.", "It is not true that SoftBank acquired 12 towers.",
			"If SoftBank acquired 12 towers, rents fell.", "SoftBank acquired 12 towers, if the deal closed.", "SoftBank acquired 12 towers?",
			"Police ask whether SoftBank acquired 12 towers.", "A rival of SoftBank acquired 12 towers.", "SoftBank acquired 12 towers' worth of steel.",
			"# Myths\n\nSoftBank acquired 12 towers.", "Critics claim:\n\n- Rents fell.\n- SoftBank acquired 12 towers.", "Myth: SoftBank acquired 12 towers.",
			"SoftBank acquired 12 towers. That is not true.", "“SoftBank acquired 12 towers,” he claimed.", "SoftBank acquired 12+ towers.",
			"~~SoftBank acquired 12 towers.~~", "SoftBank acquired. 12 towers.", "In the novel, SoftBank acquired 12 towers.",
		},
	} {
		for _, source := range sources {
			if j := judge(claim, source).Strict(); (j.Outcome == stream.Grounded) != want || (j.Score >= groundedScore) != want {
				t.Errorf("%q: %s, %v", source, j.Outcome, j.Score)
			}
		}
	}
}
