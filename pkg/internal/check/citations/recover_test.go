package citations

import "testing"

func TestMarkOnAClosingFence(t *testing.T) {
	claims := Read(Document{Text: "It carries 12 cars. [1]\n\n```\nx = 1\n``` [1]\n\nReferences:\n[1] https://example.com/ferry\n"}, Options{}).Claims
	if len(claims) != 1 || len(claims[0].URLs) != 1 || claims[0].Markers != nil {
		t.Errorf("got %+v", claims)
	}
}
