package find

import "github.com/urlenc/urlenc/encoding"

// A Family is a group of syntaxes that set URLs in the same way.
type Family uint8

// The families.
const (
	Prose Family = iota
	Markdown
	Markup // HTML, XML and their templates
	Style
	HTTP
	Shell
	Settings // .env, INI, properties
	YAML
	Structured // JSON, TOML
	Code
)

// A Syntax describes a kind of file.
type Syntax struct {
	Family Family
	// Plain is set where a whole line may be a value: in text that has no other syntax.
	Plain bool
	// Values is set where any word may be meant for a URL: plain text, .env and .http.
	Values bool

	names      string // file extensions and language names
	comment    string // what starts a comment that runs to the line's end, or to commentEnd
	commentEnd string
	backticks  bool   // a backtick quotes a string
	rawQuotes  string // quotes inside which a backslash is literal
	printf     bool   // strings may be formats, in which % is doubled
	tags       bool   // holds HTML attributes outside strings
	escaped    bool   // a backslash escapes punctuation outside quotes too
	stops      string // further characters that end a bare URL
	percent    string // how the file writes a literal %, if not as it is
	unsure     bool   // % is special only in some places
	recipes    bool   // only lines that start with a tab are commands
	template   encoding.Template
}

const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

var (
	verbs          = encoding.Template{AnyVerb: true}
	specifiers     = encoding.Template{Specifiers: letters + "%"}
	backReferences = encoding.Template{Specifiers: digits} // Apache's %1

	plainText = &Syntax{Family: Prose, Plain: true, Values: true}
)

var syntaxes = []*Syntax{
	{Family: Prose, names: "adoc asciidoc asc", comment: "//", stops: "["},
	{Family: Prose, names: "rst restructuredtext org textile pod rdoc wiki mediawiki po pot diff patch"},
	{Family: Prose, names: "csv", stops: ",;"},
	{Family: Prose, names: "tex latex bib bibtex", comment: "%", escaped: true, percent: `\%`, unsure: true},
	{Family: Prose, names: "crontab cron", comment: "#", percent: `\%`, unsure: true, template: specifiers},
	{Family: Markdown, names: "md markdown mdown mkd mkdn rmd qmd", comment: "<!--", commentEnd: "-->", tags: true, escaped: true},
	{Family: Markdown, names: "mdx", comment: "{/*", commentEnd: "*/}", tags: true, escaped: true},
	{Family: Markup, comment: "<!--", commentEnd: "-->", tags: true, names: "html htm xhtml xml svg xsl xslt xsd rss atom opml " +
		"plist xaml csproj props resx vue svelte astro erb ejs hbs handlebars mustache twig liquid njk jsp cshtml razor gohtml heex"},
	{Family: Style, names: "css scss sass less styl", comment: "/*", commentEnd: "*/"},
	{Family: HTTP, names: "http rest hurl", comment: "#", Values: true},
	{Family: Shell, names: "sh bash zsh ksh fish bats shell shellscript curl bashrc zshrc profile bash_profile envrc zsh-theme " +
		"dockerfile containerfile docker", comment: "#", rawQuotes: "'", printf: true, template: verbs},
	{Family: Shell, names: "makefile gnumakefile make mk", comment: "#", rawQuotes: "'", printf: true, recipes: true, template: verbs},
	{Family: Shell, names: "bat cmd batch dosbatch", comment: "REM", rawQuotes: `"'`, percent: "%%", unsure: true,
		template: encoding.Template{AnyCase: true, Specifiers: "123456789~*%"}},
	{Family: Settings, names: "env dotenv flaskenv", comment: "#", rawQuotes: "'", Values: true},
	{Family: Settings, names: "ini cfg cnf dosini npmrc gitconfig gitmodules editorconfig nginx", comment: "#", rawQuotes: "'"},
	{Family: Settings, names: "conf", comment: "#", rawQuotes: "'", template: backReferences},
	{Family: Settings, names: "properties jproperties", comment: "#", escaped: true},
	{Family: Settings, names: "alembic.ini supervisord.conf setup.cfg", comment: "#", percent: "%%"},
	{Family: Settings, names: "service timer socket mount systemd desktop spec", comment: "#", percent: "%%", unsure: true, template: specifiers},
	{Family: Settings, names: "htaccess apache apacheconf httpd.conf apache2.conf", comment: "#", unsure: true, template: backReferences},
	{Family: YAML, names: "yaml yml dockercompose github-actions-workflow", comment: "#", rawQuotes: "'"},
	{Family: Structured, names: "json jsonl ndjson ipynb har webmanifest geojson map"},
	{Family: Structured, names: "jsonc json5", comment: "//"},
	{Family: Structured, names: "toml cargo.lock poetry.lock uv.lock pipfile", comment: "#", rawQuotes: "'"},
	{Family: Code, names: "js mjs cjs jsx ts mts cts tsx javascript typescript javascriptreact typescriptreact node",
		comment: "//", backticks: true, tags: true, template: verbs},
	{Family: Code, names: "go golang", comment: "//", backticks: true, rawQuotes: "`", printf: true, template: verbs},
	{Family: Code, names: "php phtml", comment: "//", tags: true, printf: true, template: verbs},
	{Family: Code, names: "c h cc cpp cxx hpp c++ m mm objective-c objc java kt kts kotlin scala groovy gradle swift d fs fsharp",
		comment: "//", printf: true, template: verbs},
	{Family: Code, names: "rs rust cs csharp dart zig proto", comment: "//", template: verbs},
	{Family: Code, names: "py pyi python rb ruby rake gemspec gemfile rakefile pl pm perl r jl julia awk tcl tf hcl terraform bzl",
		comment: "#", printf: true, template: verbs},
	{Family: Code, names: "ex exs elixir nix nim coffee cmake cmakelists.txt graphql", comment: "#", template: verbs},
	{Family: Code, names: "ps1 psm1 powershell pwsh", comment: "#", rawQuotes: `"'`, template: verbs},
	{Family: Code, names: "lua hs haskell elm", comment: "--", printf: true, template: verbs},
	{Family: Code, names: "sql", comment: "--", rawQuotes: `"'`, template: verbs},
	{Family: Code, names: "el lisp emacs-lisp elisp clj cljs clojure scm", comment: ";;", printf: true, template: verbs},
}
