// A document, and a chat composer in which Enter sends.
import "prosemirror-view/style/prosemirror.css";
import { baseKeymap } from "prosemirror-commands";
import { keymap } from "prosemirror-keymap";
import { schema } from "prosemirror-schema-basic";
import { EditorState } from "prosemirror-state";
import { EditorView } from "prosemirror-view";

const sent = [];
const textOf = ({ doc }) => doc.textBetween(0, doc.content.size, "\n", "\n");

function editor(name, keys) {
  const doc = schema.node(
    "doc",
    null,
    ["Old", "words"].map((line) => schema.node("paragraph", null, schema.text(line))),
  );
  return new EditorView(document.getElementById("app"), {
    state: EditorState.create({ doc, plugins: [keymap(keys), keymap(baseKeymap)] }),
    attributes: { role: "textbox", "aria-label": name },
  });
}

const page = editor("Document", {});
const chat = editor("Message", {
  Enter(state, dispatch) {
    sent.push(textOf(state));
    dispatch(state.tr.delete(0, state.doc.content.size));
    return true;
  },
  "Shift-Enter": baseKeymap.Enter,
});
Object.defineProperty(window, "state", {
  get: () => ({ Document: textOf(page.state), Message: textOf(chat.state), sent }),
});
