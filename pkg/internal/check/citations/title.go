package citations

import "github.com/citekit/citekit/pkg/internal/text/lazyregexp"

// sourceWords is what labels the source of a paragraph or of a table row.
const sourceWords = `sources?|refs?|references?|citations?|quellen?|références?|fuentes?|referencias?|fontes?|referências?|fonti|` +
	`bron|bronnen|источники?|(?:资料|数据)?来源|(?:資料)?來源|出处|出典`

var sourceHeader = lazyregexp.New(`(?i)^(?:(?:data|key|main|primary|cited) )?(?:` + sourceWords + `|links?|urls?|enlaces?|liens?|ссылк[аи]|链接|参考文献)` +
	`(?:\.|\(s\))?(?: ids?| snippets?| links?| urls?| ?[/&] ?\pL+| \(\pL+\))?$`)

const (
	// furtherTitles head a list of what the report does not cite.
	furtherTitles = `further reading|(?:recommended|suggested|additional) readings?|external links|see also|` +
		`weiterführende (?:literatur|links)|weblinks|siehe auch|pour aller plus loin|lectures complémentaires|liens externes|voir aussi|` +
		`lecturas (?:adicionales|recomendadas)|enlaces externos|véase también|leituras? (?:adicional|adicionais|complementar)|ligações externas|ver também|` +
		`letture consigliate|collegamenti esterni|voci correlate|verder lezen|externe links|zie ook|` +
		`дополнительная литература|см\. также|延伸[阅閱][读讀]|扩展阅读|外部(?:链接|連結|リンク)|関連項目`
	noteTitles = `notes|anmerkungen|notas|noten|примечания|注释|註釋|注釈`
	listTitles = `references?|sources?|works cited|works consulted|citations?|bibliography|footnotes|endnotes|literature|` +
		`(?:verwendete |zitierte )?(?:quellen|literatur)(?:verzeichnis|angaben|nachweise?|liste)?|einzelnachweise|referenzen|fu(?:ß|ss)noten|endnoten|` +
		`r[ée]f[ée]rences(?: bibliographiques)?|bibliogra(?:ph|f)ie|webographie|sources des citations|ouvrages cités|notes de bas de page|` +
		`refer[eê]ncias(?: bibliogr[aá]ficas)?|fuentes|fontes|obras (?:citadas|consultadas)|bibliograf[ií]a|notas (?:al pie|de rodapé)|` +
		`fonti|riferimenti(?: bibliografici)?|sitografia|opere citate|note a piè di pagina|` +
		`bronnen(?:lijst)?|bronvermelding(?:en)?|referenties|literatuur(?:lijst)?|verwijzingen|voetnoten|eindnoten|geciteerd werk|` +
		`(?:использованн\pL+ )?(?:источники|литература)|список (?:использ\pL+ )?(?:литературы|источников)|библиография|библиографический список|ссылки|сноски|` +
		`(?:主要|主な)?(?:[参參]考|引用)(?:文[献獻]|[资資]料|[来來]源|链接|[书書]目)(?:列表|一覧|リスト)?|(?:[资資]料|信息|数据)?[来來]源|引用的著作|出典(?:一覧)?|脚注|情報源|` +
		`참고 ?(?:문헌|자료)`
	anyTitle = `(?:` + listTitles + `|` + noteTitles + `|` + furtherTitles + `|links|citas)`
)

// listTitle has a group for a title of notes, and one for a title of further reading.
var listTitle = lazyregexp.New(`(?i)^(?:[\dIVX]{1,4}(?:[.):]? +|[.、])|[（(]?[一二三四五六七八九十]{1,3}[、.）)] *|appendix\b[^:]{0,4}: *|附录.?[:：] *|[^\pL\d]{1,3})?` +
	`(?:(?:key|main|primary|secondary|selected|cited|numbered|additional|other|web|data|all|general|list of|notes and) )?` +
	`(?:` + listTitles + `|(` + noteTitles + `)|(` + furtherTitles + `))` +
	`(?: (?:used|cited|consulted|list|\(\d+\)|citadas|consultadas|utilizadas|citées|consultées|utilisées|citate|consultate)|` +
	`(?: (?:and|&|und|et|y|e|en|и) | ?[/与和及・] ?)` + anyTitle + `)?` +
	` *[:：】]? *(?:\{[^}]*\}|\[edit\])?$`)

var notesTitle = lazyregexp.New(`(?i)not(?:e|en|es|as)\b|сноски|脚注`)

// titleRemark is what may follow a title on its line: "(selected)", or words that lead in to the list.
var titleRemark = lazyregexp.New(` *[(（][^()（）\[\]]{1,80}[)）] *[:：.]?$|[:：] *[^:：\[\]]{1,160}[:：]$`)

// worksTitle is a title that, unlike "Sources:", is no label of the paragraph above, whatever follows it.
var worksTitle = lazyregexp.New(`(?i)^(references|bibliography|works cited|literaturverzeichnis|r[ée]férences|refer[eê]ncias|riferimenti|referenties|` +
	`список литературы|[参參]考文[献獻]) ?[:：] *[^\[\]]+$`)

func isSectionTitle(content []byte) bool { return len(content) < 160 && listTitle().Match(content) }

// titleOf returns the title of a list of references that a text is, without any remark, or nil.
func titleOf(t *text) []byte {
	const longest = 300
	content := t.trimmed()
	if isSectionTitle(content) {
		return content
	} else if len(content) > longest || len(t.links) > 0 {
		return nil
	}
	var title []byte
	if m := worksTitle().FindSubmatch(content); m != nil {
		title = m[1]
	} else if at := titleRemark().FindIndex(content); at != nil {
		title = content[:at[0]]
	}
	if !isSectionTitle(title) || hasURL(t) {
		return nil
	}
	return title
}

// sectionAt returns the section that a block is the title of. A title with a remark
// may be a note on the paragraph above, so a reference must follow it.
func sectionAt(blocks []*block, i int) (section, bool) {
	b := blocks[i]
	title := titleOf(&b.text)
	if title == nil || b.row || b.number != "" && isNumbered(blocks, i-1) ||
		len(title) < len(b.trimmed()) && !isReferenceAt(blocks, i+1) && (b.level == 0 || !isReferenceAt(blocks, i+2)) {
		return section{}, false
	}
	m := listTitle().FindSubmatch(title)
	return section{open: true, level: b.level, mayBeProse: m[1] != nil, isNotes: m[1] != nil || notesTitle().Match(title), further: m[2] != nil}, true
}

var (
	opensWithSurname = lazyregexp.New(`^\s*` + surname + `,? \p{Lu}\.`)
	afterLinkedTitle = lazyregexp.New(`^\s*(?:$|[.,:(–—|-])`)
	linkAtEnd        = lazyregexp.New(`(?:[.,:–—-] |^)\s*$`)
)

// isReferenceAt reports whether there is such a block, and it has the shape of a reference.
func isReferenceAt(blocks []*block, i int) bool {
	if i >= len(blocks) {
		return false
	}
	b := blocks[i]
	if len(b.links) > 0 {
		first := b.links[0]
		if linkAtEnd().Match(b.bytes[:first.start]) && afterLinkedTitle().Match(b.bytes[first.end:]) {
			return true
		}
	}
	return leadingLabel().Match(b.bytes) || b.number != "" && hasURL(&b.text) || openURL().Match(b.trimmed()) ||
		opensWithAuthor().Match(b.bytes) || opensWithSurname().Match(b.bytes)
}
