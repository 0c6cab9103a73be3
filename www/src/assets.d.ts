declare module "*.css" {
  const text: string;
  export default text;
}

/** A hash of all the built files, which the bundler writes into each of them. */
declare const RELEASE: string;
