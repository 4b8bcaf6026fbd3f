// The name of this state of the site's files. The build fills it in.

export const RELEASE = "";
