// Swagger UI's own layout would bring a second title and a second <main>.
function pageLayout({ React }) {
  function PageLayout({ getComponent, specSelectors }) {
    const names = specSelectors.loadingStatus() === "success" ? ["AuthorizeBtnContainer", "operations", "Models"] : [];
    const parts = [getComponent("SvgAssets"), ...names.map((name) => getComponent(name, true))];
    return React.createElement("div", { className: "swagger-ui" }, ...parts.map((part) => React.createElement(part)));
  }
  return { components: { PageLayout } };
}

const holder = document.getElementById("routes");
SwaggerUIBundle({
  domNode: holder,
  url: holder.dataset.schema,
  validatorUrl: null,
  plugins: [pageLayout],
  layout: "PageLayout",
  defaultModelsExpandDepth: 0,
});
