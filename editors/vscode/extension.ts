import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const watcher = vscode.workspace.createFileSystemWatcher("**/{*.go,*.tmpl,*.tpl,*.gotmpl,*.gohtml,*.gotxt,*.html,go.mod,go.sum,go.work,.urllint*}");
  let turn: Promise<void> = start(watcher);
  context.subscriptions.push(
    watcher,
    vscode.workspace.onDidChangeConfiguration((event: vscode.ConfigurationChangeEvent): void => {
      if (event.affectsConfiguration("urllint")) {
        turn = turn.then(deactivate).then((): Promise<void> => start(watcher));
      }
    }),
  );
  await turn;
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) {
    await client.stop();
  }
  client = undefined;
}

async function start(watcher: vscode.FileSystemWatcher): Promise<void> {
  const settings = vscode.workspace.getConfiguration("urllint");
  const command = settings.get<string>("path") || "urllint";
  client = new LanguageClient(
    "urllint",
    { command, args: ["lsp", ...settings.get<string[]>("args", [])] },
    {
      documentSelector: [
        { scheme: "file", language: "go" },
        { scheme: "file", pattern: "**/*.{tmpl,tpl,gotmpl,gohtml,gotxt,html}" },
      ],
      synchronize: { fileEvents: watcher },
    },
  );
  try {
    await client.start();
  } catch (error: unknown) {
    void vscode.window.showErrorMessage(`Could not start ${command} (${String(error)}). Install urllint, or set urllint.path.`);
  }
}
