package citations

// sourceWords is what labels the source of a paragraph or of a table row.
const sourceWords = `sources?|refs?|references?|citations?|quellen?|références?|fuentes?|referencias?|fontes?|referências?|fonti|` +
	`bron|bronnen|источники?|(?:资料|数据)?来源|(?:資料)?來源|出处|出典`

var sourceHeader = pattern(`(?i)^(?:(?:data|key|main|primary|cited) )?(?:` + sourceWords + `|links?|urls?|enlaces?|liens?|ссылк[аи]|链接|参考文献)` +
	`(?:\.|\(s\))?(?: ids?| snippets?| links?| urls?| ?[/&] ?\pL+| \(\pL+\))?$`)
