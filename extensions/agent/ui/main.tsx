import { render } from "preact";
import { App, type Surface } from "./app";
import "./frame.css";

render(<App surface={document.documentElement.dataset.surface as Surface} />, document.body);
