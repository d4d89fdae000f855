- id: urlenc
  name: urlenc
  description: Find encoding faults in URLs
  entry: urlenc check
  language: golang
  types: [text]
