import "@fontsource-variable/inter/wght.css";
import "./styles/base.css";
import "./ui/ui.css";
import { render } from "preact";
import { runtime } from "./backend";
import { read } from "./memory/reading";
import { App } from "./shell/App";
import { follow } from "./state/events";
import { launch } from "./state/toast";

render(<App />, document.body);
launch(follow());
runtime.OnFileDrop((_x, _y, paths) => launch(read(paths)), false);
