namespace Isoglyph.Engine;

/// <summary>The kind of a failure. Later releases may add kinds.</summary>
public enum ErrorCode
{
    /// <summary>Nothing has failed.</summary>
    None,
    /// <summary>A value is out of range, or does not go with another.</summary>
    InvalidArgument,
    /// <summary>There is no font, resource, style or label of that name or handle.</summary>
    NotFound,
    /// <summary>The bytes are not a font that can be used.</summary>
    BadFont,
    /// <summary>The bytes are not an image that can be used.</summary>
    BadImage,
    /// <summary>JSON or SVG is malformed.</summary>
    BadDocument,
    /// <summary>An input is larger than its stated limit.</summary>
    OverLimit,
    /// <summary>The atlas or the table has no room.</summary>
    DoesNotFit,
    /// <summary>A file cannot be read.</summary>
    InputOutput,
    /// <summary>This build of the library cannot do it.</summary>
    Unsupported,
    /// <summary>The library has run out of memory.</summary>
    OutOfMemory = 100,
    /// <summary>Any other failure.</summary>
    Other,
}

/// <summary>A failure of the native library. Its message gives the cause.</summary>
public sealed class IsoglyphException(ErrorCode code, string message) : Exception(message)
{
    /// <inheritdoc cref="ErrorCode"/>
    public ErrorCode Code { get; } = code;
}
