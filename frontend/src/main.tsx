import "@fontsource-variable/inter/wght.css";
import "./styles/base.css";
import "./ui/ui.css";
import { render } from "preact";
import { runtime } from "./backend";
import { read } from "./memory/reading";
import { App } from "./shell/App";
import { follow } from "./state/events";
import { launch } from "./state/toast";
import { guardClicks } from "./ui/settling";

guardClicks();
render(<App />, document.body);
launch(follow());
runtime.OnFileDrop((_x, _y, paths) => launch(read(paths.filter(Boolean))), false); // a link has an empty path

/** The web view would leave the page for a file or link that is dropped on it. A text box may still take text. */
function stayOnPage(event: Event): void {
  if (!(event.target instanceof Element && event.target.matches(":read-write"))) event.preventDefault();
}
for (const name of ["dragenter", "dragover", "drop"]) addEventListener(name, stayOnPage);
