// Setting up a table, and changing its rules.
import { startRulesForm } from "../rules/rules.js";

startRulesForm();
