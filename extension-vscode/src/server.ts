import { execFile } from 'node:child_process';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import * as vscode from 'vscode';
import {
  CloseAction, ErrorAction, HoverMiddleware, LanguageClient, RevealOutputChannelOn,
} from 'vscode-languageclient/node';
import { Place } from './protocol';

const documentSelector = ['file', 'untitled', 'vscode-notebook-cell', 'vscode-userdata'].map((scheme) => ({ scheme }));

/** Runs the language server, and tells the user what to do when it cannot. */
export class Server {
  private client: LanguageClient | undefined;
  private starting: Promise<void> = Promise.resolve();

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
    private readonly provideHover: NonNullable<HoverMiddleware['provideHover']>,
  ) {}

  restart(): Promise<void> {
    this.starting = this.starting.then(async () => {
      await this.stop();
      await this.start();
    });
    return this.starting;
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    await client?.dispose().catch((error: unknown) => { this.log.warn(String(error)); });
  }

  /** Returns the running client, and the parameters that name ranges of a document. */
  async at(document: vscode.TextDocument, ranges: readonly vscode.Range[]): Promise<[LanguageClient, Place]> {
    await this.starting;
    const client = this.client;
    if (!client?.isRunning()) {
      throw new Error('the language server is not running. Run "URL: Restart Language Server".');
    }
    if (!vscode.languages.match(documentSelector, document)) {
      throw new Error('this kind of editor is not served. Copy the text into a file or an untitled buffer.');
    }
    const convert = client.code2ProtocolConverter;
    return [client, { textDocument: convert.asTextDocumentIdentifier(document), ranges: convert.asRanges(ranges) }];
  }

  private binary(): { command: string; remedy: string } {
    const setting = vscode.workspace.isTrusted ? vscode.workspace.getConfiguration('urlenc').get<string>('path') : '';
    if (setting) {
      // A bare name is looked up on PATH; a relative path starts at the workspace.
      const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? '';
      return { command: /[\\/]/.test(setting) ? resolve(folder, setting) : setting, remedy: 'Correct or clear the setting "urlenc.path".' };
    }
    return {
      command: this.context.asAbsolutePath(process.platform === 'win32' ? 'bin/urlenc.exe' : 'bin/urlenc'),
      remedy: `Reinstall the extension's package for ${process.platform}-${process.arch}, or set "urlenc.path".`,
    };
  }

  private async start(): Promise<void> {
    const { command, remedy } = this.binary();
    try {
      // Trying it first gives one clear message in place of the client's three.
      const { stdout } = await promisify(execFile)(command, ['--version'], { timeout: 30_000 });
      this.log.info(`Starting ${stdout.trim()} from ${command}`);
      this.client = this.newClient(command);
      await this.client.start();
    } catch (error) {
      this.log.error(`Cannot start ${command}: ${String(error)}`);
      void this.offerHelp(`urlenc cannot start its language server. ${remedy}`);
    }
  }

  private newClient(command: string): LanguageClient {
    const client: LanguageClient = new LanguageClient('urlenc', 'urlenc', { command, args: ['lsp'] }, {
      documentSelector,
      outputChannel: this.log,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      initializationOptions: () => vscode.workspace.getConfiguration().get<unknown>('urlenc'),
      middleware: { provideHover: this.provideHover },
      errorHandler: {
        error: () => ({ action: ErrorAction.Continue, handled: true }),
        closed: () => {
          if (this.client === client) void this.offerHelp('The urlenc language server has stopped. Restart it to go on.');
          return { action: CloseAction.DoNotRestart, handled: true };
        },
      },
    });
    return client;
  }

  private async offerHelp(message: string): Promise<void> {
    const answer = await vscode.window.showErrorMessage(message, 'Restart', 'Show Log');
    if (answer === 'Restart') await this.restart();
    if (answer === 'Show Log') this.log.show();
  }
}
