"""Values as a keeper types them, in a form's field or a spreadsheet's cell."""
