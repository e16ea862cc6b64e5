import { render } from "preact";
import "./shell/shell.css";
import { App } from "./shell/app";

// A passkey is tied to a name and cannot be tied to a number, so on this computer the console is at localhost.
if (location.hostname === "127.0.0.1" || location.hostname === "[::1]") {
  const address = new URL(location.href);
  address.hostname = "localhost";
  location.replace(address);
} else {
  if (!location.pathname.startsWith("/console/")) history.replaceState(null, "", "/console/");
  render(<App />, document.body.appendChild(document.createElement("div")));
}
