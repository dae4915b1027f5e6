# Every row that an unknown cites quotes its page.
.evidence[]
| select(.cited and .quotes == [])
| {
    id, file, line,
    message: "\(.id) is cited, but quotes nothing",
    remedy: "cite note \(.id) --quote TEXT"
  }
