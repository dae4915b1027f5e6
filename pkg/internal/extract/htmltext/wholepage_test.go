package htmltext

import "testing"

func TestWholePage(t *testing.T) {
	tests := []struct{ name, html, want string }{
		{"link within the page", `a<sup><a href="#fn1">[1]</a></sup>`, `a<sup>[\[1\]](<#fn1>)</sup>`},
		{"raised by a style", `a<span style="vertical-align: super">2</span>`, "a<sup>2</sup>"},
		{"link without text", `Yes!<a href="a|b.pdf"><img></a>`, "Yes! [](<a%7Cb.pdf>)"},
		{"list of links", `<aside><ol start=2><li><a href=/a>A</a><li>B</ol></aside>`, "2. [A](</a>)\n\n3. B"},
		{"typed numbers", "<p>1. One<br>2) Two", "1. One\n\n2) Two"},
		{"look-alike of a link", "<span>[a]</span>(b)", `\[a\](b)`},
		{"split word", `<span class=a>20</span><span class=b>24</span>`, "2024"},
		{"code", "<code>a[1] | `b`</code>", "`a[1] | 'b'`"},
		{"note in two blocks", `<div class="csl-entry"><div>[1]</div><div>Lee</div></div>`, `\[1\] Lee`},
		{"one column", "<table><tr><td>a<br><code>b|c</code></table>", "| a `b\\|c` |\n| --- |"},
		{"layout table", "<table><tr><td><h1>a</h1><td>b</table>", "# a\n\nb"},
		{"menus and hidden text", "<nav>a</nav><p hidden>b</p><p>c <button>d</button>", "c"},
		{"wiki", `<p>a</p><div class="mw-body">b</div>`, "b"},
	}
	for _, test := range tests {
		if got := mustExtract(t, test.html, Options{WholePage: true}).Text; got != test.want+"\n" {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}
