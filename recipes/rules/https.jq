# Warns of a cited page that came over plain HTTP, where anyone on the way
# could have changed it.
.evidence[]
| select(.cited and (.url | ascii_downcase | startswith("http://")))
| {
    id, file, line,
    severity: "warn",
    message: "\(.id) was fetched without TLS: \(.url)",
    remedy: "collect its https address with --force"
  }
