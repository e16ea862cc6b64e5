// A document, and a chat composer in which Enter sends.
import { registerRichText } from "@lexical/rich-text";
import {
  $createParagraphNode,
  $createTextNode,
  $getRoot,
  COMMAND_PRIORITY_HIGH,
  createEditor,
  KEY_ENTER_COMMAND,
} from "lexical";

const sent = [];
const $text = () =>
  $getRoot()
    .getChildren()
    .map((block) => block.getTextContent())
    .join("\n");

function editor(name) {
  const root = document.getElementById("app").appendChild(document.createElement("div"));
  Object.assign(root, { contentEditable: true, role: "textbox", ariaLabel: name });
  const made = createEditor({ onError: console.error });
  made.setRootElement(root);
  registerRichText(made);
  made.update(() => {
    for (const line of ["Old", "words"])
      $getRoot().append($createParagraphNode().append($createTextNode(line)));
  });
  return made;
}

function send(event) {
  if (event?.shiftKey) return false;
  event?.preventDefault();
  sent.push($text());
  $getRoot().clear().append($createParagraphNode());
  return true;
}

const [page, chat] = [editor("Document"), editor("Message")];
chat.registerCommand(KEY_ENTER_COMMAND, send, COMMAND_PRIORITY_HIGH);
Object.defineProperty(window, "state", {
  get: () => ({ Document: page.read($text), Message: chat.read($text), sent }),
});
