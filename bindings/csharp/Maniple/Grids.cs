using Maniple.Interop;

namespace Maniple
{
    public sealed unsafe partial class HeightField
    {
        /// <summary>Reads a grey .png, a 16-bit .raw or .r16, or an .r32 of floats.</summary>
        public static HeightField Load(string path, HeightMapDef def)
        {
            using var scratch = Scratch.Take();
            Errors.Check(Api.maniple_load_height_field(scratch.Put(path), scratch.Put(def), out height_field* raw));
            try
            {
                return new HeightField(*raw);
            }
            finally
            {
                Errors.Check(Api.maniple_height_field_destroy(raw));
            }
        }
    }

    public sealed unsafe partial class TileGrid
    {
        /// <summary>As a tile's cost: it is a wall.</summary>
        public const float Blocked = 0;

        /// <summary>Reads an orthogonal Tiled map in JSON, or a Moving AI .map.</summary>
        public static TileGrid Load(string path, TileMapDef? def = null)
        {
            using var scratch = Scratch.Take();
            Errors.Check(Api.maniple_load_tile_grid(scratch.Put(path), scratch.Put(def), out tile_grid* raw));
            try
            {
                return new TileGrid(*raw);
            }
            finally
            {
                Errors.Check(Api.maniple_tile_grid_destroy(raw));
            }
        }
    }
}
