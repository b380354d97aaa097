// The private link's key is its fragment, which a browser sends to no server unless it is posted.

const form = document.getElementById("join");
form.elements.key.value = location.hash.slice(1);
form.submit();
