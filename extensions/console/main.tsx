import { render } from "preact";
import { App } from "./shell/app";
import "./shell/shell.css";

render(<App />, document.body.appendChild(document.createElement("div")));
