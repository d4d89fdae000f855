// An empty server: it keeps the documents, and its hover only reads the character at the position.
const { createConnection, TextDocuments, TextDocumentSyncKind } = require('vscode-languageserver/node');
const { TextDocument } = require('vscode-languageserver-textdocument');

const connection = createConnection(process.stdin, process.stdout);
const documents = new TextDocuments(TextDocument);
connection.onInitialize(() => ({ capabilities: { textDocumentSync: TextDocumentSyncKind.Incremental, hoverProvider: true } }));
connection.onHover(({ textDocument, position }) => {
  const end = { line: position.line, character: position.character + 1 };
  return { contents: { kind: 'plaintext', value: documents.get(textDocument.uri).getText({ start: position, end }) } };
});
documents.listen(connection);
connection.listen();
