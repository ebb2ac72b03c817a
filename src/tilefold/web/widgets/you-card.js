// The way to the screen "You".

import { t } from "../services/messages.js";
import { icon } from "./icons.js";
import { badge } from "./layout.js";
import { linkCard } from "./link-card.js";

export const youCard = () => linkCard("#/you", badge(3, icon("people")), t("you"), t("you.pitch"));
