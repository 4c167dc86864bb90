// A page whose words are linked to the glossary.
import { explainWords } from "../referee/meanings.js";

explainWords();
