// Runs the WebAssembly build, which can't print. Its `main` gives 0 if every row was right.
import {readFileSync} from "node:fs";

const {instance} = await WebAssembly.instantiate(readFileSync(process.argv[2]));
const code = instance.exports.main(0, 0);
console.log(code === 0 ? "every row has the stored bits" : "some row is wrong");
process.exitCode = code;
