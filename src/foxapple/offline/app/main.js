// Gives the page an engine. The build puts this script ahead of the page's own.

import { routeThrough } from "../js/lib/transport.js";
import * as router from "./router.js";
import "./status.js";

routeThrough(router);
