// Your native rewrite and your effect models go here, in
// export default function ({ ctx, pdl }) { ... }
