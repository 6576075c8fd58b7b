// Samples a rectangle of a picture without ever reading its neighbours.
precision highp float;

varying lowp vec4 colour;
varying highp vec2 texel;   // in the picture's pixels
varying highp vec4 limits;  // the middles of the rectangle's first and last pixels
varying highp float detail; // screen pixels for each of the picture's; 1 blends smoothly

uniform sampler2D Texture;
uniform vec4 Sheet;         // the picture's size, then whether it repeats along x and y

vec4 fetch(vec2 at) {
    at -= Sheet.zw * Sheet.xy * floor(at / Sheet.xy);
    return texture2D(Texture, clamp(at, limits.xy, limits.zw) / Sheet.xy);
}

void main() {
#if defined(FLAT)
    gl_FragColor = colour;
#elif defined(SHRUNK)
    vec2 apart = vec2(0.25, -0.25) / detail;
    gl_FragColor = colour * 0.25 * (fetch(texel + apart.xx) + fetch(texel + apart.xy)
                                  + fetch(texel + apart.yx) + fetch(texel + apart.yy));
#else
    // Neighbouring pixels blend over one pixel of the screen, so they stay square and do not shimmer.
    vec2 seam = floor(texel + 0.5);
    gl_FragColor = colour * fetch(seam + clamp((texel - seam) * detail, -0.5, 0.5));
#endif
}
