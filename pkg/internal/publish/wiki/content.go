package wiki

import (
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/sys/digest"
	"github.com/citekit/citekit/pkg/internal/text/frontmatter"
)

// generatedKeys are the front matter that citekit writes.
var generatedKeys = []string{"title", "type", "sources", "created", "updated", "summary", "tags"}

// content is all that is generated for a page.
type content struct {
	kind, from, hash     string
	title, summary, text string
	day                  string
	tags                 []string
	sources              []reference
	file                 fileState
}

func shortHash(hash string) string { return hash[:min(len(hash), 8)] }

func fingerprint(text string) string { return shortHash(digest.Of(text)) }

func (c content) stamp() stamp {
	return stamp{c.kind, c.from, shortHash(c.hash), fingerprint(c.title), fingerprint(c.summary), strings.Join(c.tags, " "), c.file}
}

func (c content) value(key string) any {
	switch key {
	case "title":
		return c.title
	case "type":
		return c.kind
	case "sources":
		return c.sources
	case "summary":
		return c.summary
	case "tags":
		return c.tags
	}
	return frontmatter.Day(c.day)
}

// apply gives a page its content, and keeps what a person has added or edited.
func (p *page) apply(c content) error {
	if p.damage != nil {
		return p.damage
	}
	old, next := p.stamp, c.stamp()
	written := frontmatter.List[string](p.File, "tags")
	if len(written) > 0 {
		c.tags = mergeTags(strings.Fields(old.Tags), written, c.tags)
	}
	outdated := map[string]bool{
		"title":   old.Title != next.Title && fingerprint(p.Text("title")) == old.Title,
		"summary": old.Summary != next.Summary && fingerprint(p.Text("summary")) == old.Summary,
		"updated": old.Hash != next.Hash && old.Type != "" && p.Text("updated") != c.day,
		"sources": c.kind != typeIndex && !slices.Equal(p.references(), c.sources),
		"tags":    old.Tags != next.Tags && old.Type != "" && !slices.Equal(written, c.tags),
	}
	var fields []frontmatter.Field
	for _, key := range generatedKeys {
		if !p.Has(key) || outdated[key] {
			fields = append(fields, frontmatter.Field{Key: key, Value: c.value(key)})
		}
	}
	if err := p.Set(fields...); err != nil {
		return err
	}
	p.setRegion(next, c.text)
	return nil
}

// mergeTags returns the new tags, less those that a person removed, and with those they added.
func mergeTags(generated, written, next []string) []string {
	merged := slices.DeleteFunc(slices.Clone(next), func(tag string) bool {
		return slices.Contains(generated, tag) && !slices.Contains(written, tag)
	})
	for _, tag := range written {
		if !slices.Contains(generated, tag) && !slices.Contains(merged, tag) {
			merged = append(merged, tag)
		}
	}
	return merged
}

// isEdited reports whether a generated page holds anything of a person's.
func (p *page) isEdited() bool {
	return strings.TrimSpace(p.handwrittenText()) != "" || p.HasMoreThan(generatedKeys...) ||
		fingerprint(p.Text("title")) != p.stamp.Title || fingerprint(p.Text("summary")) != p.stamp.Summary ||
		len(mergeTags(strings.Fields(p.stamp.Tags), frontmatter.List[string](p.File, "tags"), nil)) > 0
}
