// bundle.js turns an imported YAML file into its text.
declare module "*.yaml" {
  const text: string;
  export default text;
}
