package extract

import (
	"bytes"
	"encoding/json"
	"net/http"
	"path"
	"strings"
)

const (
	typeHTML     = "text/html"
	typeXHTML    = "application/xhtml+xml"
	typePlain    = "text/plain"
	typeMarkdown = "text/markdown"
	typeCSV      = "text/csv"
	typeJSON     = "application/json"
	typeXML      = "application/xml"
	typePDF      = "application/pdf"
	typeDOCX     = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
)

// mediaTypeOf decides what a body is. Bytes that can be only one thing outrank
// the server's word, which outranks the name.
func mediaTypeOf(body []byte, o Options) string {
	declared, named := withoutParameters(o.ContentType), TypeOfName(o.fileName())
	switch {
	case bytes.HasPrefix(body, []byte("%PDF-")):
		return typePDF
	case bytes.HasPrefix(body, []byte("PK\x03\x04")) && bytes.Contains(body, []byte("word/document.xml")):
		return typeDOCX
	case declared == typeHTML && isJSON(body):
		return typeJSON
	case startsAsHTML(body) && !isHTML(declared) && (!isGenericType(declared) || !isText(named)):
		return typeHTML
	case !isGenericType(declared):
		return declared
	case declared == typePlain && !isText(named):
		return typePlain
	case named != "":
		return named
	}
	return withoutParameters(http.DetectContentType(body))
}

func withoutParameters(contentType string) string {
	end := strings.IndexAny(contentType+";", ";,")
	return strings.ToLower(strings.TrimSpace(contentType[:end]))
}

// isGenericType reports whether servers send mediaType when they do not know.
func isGenericType(mediaType string) bool {
	switch mediaType {
	case typePlain, "application/octet-stream", "binary/octet-stream", "application/unknown",
		"application/download", "application/x-download", "application/force-download", "*/*":
		return true
	}
	return !strings.Contains(mediaType, "/")
}

// TypeOfName returns the media type that a file name implies, or "".
// It has its own table because the system's differs between machines,
// and a file must read the same on all of them.
func TypeOfName(name string) string {
	switch strings.ToLower(path.Ext(name)) {
	case ".html", ".htm":
		return typeHTML
	case ".xhtml":
		return typeXHTML
	case ".md", ".markdown", ".mdx":
		return typeMarkdown
	case ".txt", ".text", ".rst", ".adoc":
		return typePlain
	case ".csv":
		return typeCSV
	case ".tsv":
		return "text/tab-separated-values"
	case ".json":
		return typeJSON
	case ".xml":
		return typeXML
	case ".docx":
		return typeDOCX
	}
	return ""
}

func isHTML(mediaType string) bool { return mediaType == typeHTML || mediaType == typeXHTML }

// isText reports whether mediaType is kept verbatim.
func isText(mediaType string) bool {
	family, subtype, _ := strings.Cut(mediaType, "/")
	if isHTML(mediaType) || family != "application" {
		return family == "text" && subtype != "html"
	}
	switch strings.TrimPrefix(subtype[strings.LastIndexByte(subtype, '+')+1:], "x-") {
	case "json", "jsonl", "ndjson", "xml", "csv", "yaml", "toml", "javascript", "sql", "sh":
		return true
	}
	return false
}

func trimStart(body []byte) []byte { return bytes.TrimLeft(body, "\uFEFF \t\r\n") }

func startsAsHTML(body []byte) bool {
	start := trimStart(body)
	for _, opening := range []string{"<!doctype html", "<html"} {
		if len(start) >= len(opening) && bytes.EqualFold(start[:len(opening)], []byte(opening)) {
			return true
		}
	}
	return false
}

func isJSON(body []byte) bool {
	start := trimStart(body)
	return len(start) > 0 && (start[0] == '{' || start[0] == '[') && json.Valid(start)
}
