// The secret that the routes for played hands ask for. It comes in the address that serve opens, and
// then leaves it, so that an address can be shown or shared. A cookie would go to every port of this
// machine; local storage is this port's alone.
const given = new URLSearchParams(location.search).get("secret");
if (given) {
  localStorage.secret = given;
  history.replaceState(null, "", location.pathname + location.hash);
}

export const authorization = () => ({ Authorization: `Bearer ${encodeURIComponent(localStorage.secret ?? "")}` });
