// Starts `sprague lsp`, which does all the rest.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = async (context) => {
  const command = vscode.workspace.getConfiguration("sprague").get("path");
  const events = context.extension.packageJSON.activationEvents;
  const documentSelector = events.map((event) => ({ scheme: "file", language: event.split(":")[1] }));
  client = new LanguageClient("sprague", "Sprague", { command, args: ["lsp"] }, { documentSelector });
  await client.start();
};

exports.deactivate = () => client?.stop();
