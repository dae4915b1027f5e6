package terminal

import (
	"fmt"
	"math"
	"testing"
)

// luminance is WCAG's, of a colour in the 6×6×6 cube that terminals share.
func luminance(number int) (sum float64) {
	levels, cube := []float64{0, 95, 135, 175, 215, 255}, number-16
	for _, weight := range []float64{0.0722, 0.7152, 0.2126} { // blue, green, red
		if level := levels[cube%6]; level > 0 {
			sum += weight * math.Pow((level/255+0.055)/1.055, 2.4)
		}
		cube /= 6
	}
	return sum
}

func TestColoursAreLegible(t *testing.T) {
	for _, style := range []Style{Red, Green, Yellow, Cyan, Magenta} {
		var number int
		if _, err := fmt.Sscanf(string(style), "38;5;%d", &number); err != nil || number < 16 || number > 231 {
			t.Fatalf("%q is not the same colour in every terminal", style)
		}
		l := luminance(number) + 0.05
		if onWhite, onBlack := 1.05/l, l/0.05; min(onWhite, onBlack) < 3.8 {
			t.Errorf("colour %d has a contrast of %.1f on white and %.1f on black", number, onWhite, onBlack)
		}
	}
}
