// Made by integrations/generate.py from the files that all renderers share. Do not edit.

const int ig_kEffectsPass = 1;
const int ig_kHalo = 2;
const int ig_kGlow = 4;
const int ig_kShadow = 8;
const int ig_kCutOut = 16;
const int ig_kOutlines = 32;
const int ig_kRamp = 64;
const int ig_kPaint = 128;
const int ig_kBevel = 256;
const int ig_kNoise = 512;
const int ig_kGamma = 1024;
const int ig_kTaps = 2048;
const int ig_kTints = 4096;
const int ig_kFarField = 8192;
const int ig_kLongLists = 16384;
const int ig_kPerspective = 32768;
const int ig_kFarthestField = 65536;
const int ig_kMapHaloPass = 131072;
const int ig_kBlur = 262144;
const int ig_kKnockout = 524288;
const int ig_kContrast = 1048576;
const int ig_kAutoColor = 2097152;
const int ig_kErase = 4194304;
const int ig_kCoarseGrid = 8388608;

const int ig_kEdge = 0;
const int ig_kFillColor = 1;
const int ig_kHaloColor = 2;
const int ig_kWidths = 3;
const int ig_kFar = 4;
const int ig_kFarthest = 5;
const int ig_kGlowColor = 6;
const int ig_kShadowColor = 7;
const int ig_kShadowShape = 8;
const int ig_kNoiseShape = 9;
const int ig_kLight = 10;
const int ig_kPaintShape = 11;
const int ig_kTexture = 12;
const int ig_kTapShape = 13;
const int ig_kCounts = 14;
const int ig_kMapHaloColor = 15;
const int ig_kMapHaloShape = 16;
const int ig_kContrastShape = 17;
const int ig_kLists = 18;

const int ig_kGradientPaint = 1;
const int ig_kEdgePaint = 2;
const int ig_kTexturePaint = 3;

const int ig_kPaintMode = 0;
const int ig_kLightenMode = 1;
const int ig_kDarkenMode = 2;
const int ig_kScreenMode = 3;
const int ig_kMultiplyMode = 4;
const int ig_kBlurMode = 5;
const int ig_kContrastMode = 6;
const int ig_kKnockoutMode = 7;

const int ig_kMapHaloSamples = 48;
const int ig_kLastMapLevel = 8;

const int ig_kNearSlot = 0;
const int ig_kFarSlot = 1;
const int ig_kFarthestSlot = 2;
const int ig_kShadowSlot = 3;

const float ig_kPlaneTint = -2.0;
const float ig_kNowhere = -64.0;

const int ig_kPictureSlot = 4;

const int ig_kPicturePaint = 4;
const int ig_kHighlightPaint = 5;

const int ig_kSimpleFeatures = 61503;

