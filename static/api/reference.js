const holder = document.getElementById("reference");
SwaggerUIBundle({ domNode: holder, url: holder.dataset.schema, validatorUrl: null });
