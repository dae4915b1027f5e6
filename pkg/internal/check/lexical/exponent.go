package lexical

import (
	"math"
	"regexp"
	"strconv"
	"strings"
)

const raisedDigits = `[⁻⁺]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+`

var (
	superscript = regexp.MustCompile(`^` + raisedDigits)
	// power matches what may follow a number's digits: "×10^4", "e4", "^4" or "⁴".
	power   = regexp.MustCompile(`^(?:(\pZ?[×x*]\pZ?10)?(\^[-−+]?\d{1,3}|` + raisedDigits + `)|[eE]([-−+]?\d{1,3})\b)`)
	lowered = strings.NewReplacer("^", "", "−", "-", "⁻", "-", "⁺", "+", "⁰", "0", "¹", "1", "²", "2", "³", "3", "⁴", "4", "⁵", "5", "⁶", "6", "⁷", "7", "⁸", "8", "⁹", "9")
)

// withExponent extends a number over its power. A superscript after any number
// but 10 is a footnote's mark.
func (s scanner) withExponent(q quantity) quantity {
	const longest = 24
	end := s.tokens[q.last].end
	rest := s.text[end:min(len(s.text), end+longest)]
	if !strings.ContainsAny(rest, "^⁰¹²³⁴⁵⁶⁷⁸⁹") && !strings.HasPrefix(rest, "e") && !strings.HasPrefix(rest, "E") {
		return q
	}
	parts := power.FindStringSubmatch(rest)
	if parts == nil {
		return q
	}
	exponent, err := strconv.Atoi(lowered.Replace(parts[2] + parts[3]))
	switch {
	case err != nil:
		return q
	case parts[1] != "" || parts[3] != "":
		q.value, q.step = q.value*math.Pow10(exponent), q.step*math.Pow10(exponent)
	case rest[0] == '^' || q.value == 10:
		q.value = math.Copysign(math.Pow(math.Abs(q.value), float64(exponent)), q.value)
		q.step = min(q.step, math.Abs(q.value))
	}
	for q.last+1 < len(s.tokens) && s.tokens[q.last+1].start < end+len(parts[0]) {
		q.last++
	}
	return q
}
