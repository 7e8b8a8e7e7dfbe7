using Maniple.Interop;

namespace Maniple
{
    public sealed unsafe partial class Mesh
    {
        /// <summary>Reads an .obj, .gltf or .glb file.</summary>
        public static Mesh Load(string path, ImportDef? import = null)
        {
            using var scratch = Scratch.Take();
            Errors.Check(Api.maniple_load_mesh(scratch.Put(path), scratch.Put(import), out mesh* raw));
            return TakeOver(raw);
        }

        /// <summary>The same in a host's space, as its world's <c>AddGeometry</c> takes a mesh.</summary>
        public static Mesh LoadIn(Space space, string path, ImportDef? import = null)
        {
            using var scratch = Scratch.Take();
            Errors.Check(Api.maniple_load_mesh_in(space.ToRaw(scratch), scratch.Put(path), scratch.Put(import), out mesh* raw));
            return TakeOver(raw);
        }

        private static Mesh TakeOver(mesh* raw)
        {
            try
            {
                return new Mesh(*raw);
            }
            finally
            {
                Errors.Check(Api.maniple_mesh_destroy(raw));
            }
        }

        /// <summary>Measures it without baking it. The slope is in degrees.</summary>
        public MeshSummary Summarise(float slope = 45)
        {
            using var scratch = Scratch.Take();
            var summary = MeshSummary.Sized;
            Errors.Check(Api.maniple_summarise(scratch.Put(this), slope, ref summary));
            return summary;
        }

        /// <summary>Throws a <see cref="ManipleException"/>, with the fix, if nothing can walk on it.</summary>
        public void CheckWalkable(float slope = 45)
        {
            using var scratch = Scratch.Take();
            Errors.Check(Api.maniple_check_walkable(scratch.Put(this), slope));
        }
    }
}
